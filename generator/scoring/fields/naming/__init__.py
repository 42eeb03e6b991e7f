"""Which field a name means: by our name, the printed label, the box or a plain name."""
