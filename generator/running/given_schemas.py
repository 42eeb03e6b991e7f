"""The schemas that an extractor is given, as files."""

from pathlib import Path, PurePosixPath

import msgspec

from generator.running.tasks import Task
from generator.store.folder import CorpusFolder
from generator.store.schemas import packet_schema, read_schema, schema_files, strict_schema


class GivenSchemas:
    """Those that the corpus does not store are written into `scratch`."""

    def __init__(self, corpus: CorpusFolder, scratch: Path, strict: bool) -> None:
        self._corpus, self._strict, self._packet = corpus, strict, scratch / "packet.json"
        self.folder = (scratch if strict else corpus.root.absolute()) / "schemas"
        if strict:
            self.folder.mkdir()
            for file in schema_files(corpus.root):
                schema = strict_schema(read_schema(file))
                (self.folder / file.name).write_bytes(msgspec.json.encode(schema))

    def of(self, task: Task) -> str | None:
        if task.packet:
            if not self._packet.exists():
                schema = packet_schema(self._corpus.root, self._strict)
                self._packet.write_bytes(msgspec.json.encode(schema))
            return str(self._packet)
        if task.schema is None:
            return None
        self._corpus.file(task.schema)  # it raises if the file is missing
        return str(self.folder / PurePosixPath(task.schema).name)
