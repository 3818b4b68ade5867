"""From files of reviews to the report's tables: `sources` reads them, `themes` groups their terms, `tables` counts."""
