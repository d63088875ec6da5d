"""Closed months as Parquet files. Only `hisaab archive` imports this, since pyarrow is slow to load."""
