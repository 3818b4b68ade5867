"""`tasci.report`: the tables of `insights` as a page, a workbook or data frames."""
