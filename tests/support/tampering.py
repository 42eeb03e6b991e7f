"""A built household that a test can spoil, to see which rules object."""

import pymupdf

from generator.checks import PAGE_RULES, Evidence, breaches
from generator.checks.ink import RENDERED_RULES
from generator.plugin.registry import Registry
from generator.store.folder import CorpusFolder


class Tampering:
    """The household of the first document that matches, open to changes."""

    def __init__(self, folder, matches):
        self.corpus = CorpusFolder(folder)
        self.keys, self.questions = next(
            h for h in self.corpus.households() if any(map(matches, h[0]))
        )
        self.key = next(filter(matches, self.keys))
        self.pdf = pymupdf.open(folder / self.key.path)

    def broken(self):
        families = {key.form: Registry().family(key.form) for key in self.keys}
        files = {key.path: self.corpus.file(key.path).read_bytes() for key in self.keys}
        files[self.key.path] = self.pdf.tobytes()
        evidence = Evidence(
            self.keys, self.questions, files.get, self.corpus.geometry, families, "auto"
        )
        return {breach.rule for breach in breaches(evidence, (*PAGE_RULES, *RENDERED_RULES))}

    def box(self, name):
        return next(
            b.rect for b in self.corpus.geometry(self.key.pages[0]).boxes if name in b.fields
        )

    def mark(self, name):
        return self.key.fields[name].marks[0]

    def move(self, name, across, down):
        self.mark(name).quad = tuple((x + across, y + down) for x, y in self.mark(name).quad)

    def erase(self, rect):
        self.pdf[0].add_redact_annot(tuple(rect), fill=(1, 1, 1))
        self.pdf[0].apply_redactions()

    def rewrite(self, name, cents):
        field = self.key.fields[name]
        field.value = field.printed = field.marks[0].text = cents
        field.accept = [cents]
