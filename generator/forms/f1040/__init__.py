"""Form 1040 with its schedules."""
