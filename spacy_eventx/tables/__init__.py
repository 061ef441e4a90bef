"""Events as a table: CSV, xlsx or a pandas DataFrame."""

from typing import TYPE_CHECKING, Any

from ..errors import EventxError
from .rows import RecordTable
from .spreadsheets import write_csv, write_xlsx

if TYPE_CHECKING:
    from ..extension import Docs

TABLE_WRITERS = {"csv": write_csv, "xlsx": write_xlsx}


def to_dataframe(docs: "Docs") -> Any:
    """The table that `eventx extract` writes, with one row a record, as a pandas DataFrame."""
    from ..extension import as_documents

    try:
        import pandas
    except ImportError:
        raise EventxError(
            'to_dataframe needs an extra. In a clone of spacy-eventx, run: pip install ".[pandas]"'
        ) from None
    table = RecordTable()
    for document in as_documents(docs):
        table.add(document)
    return pandas.DataFrame(table.rows(), columns=table.header())
