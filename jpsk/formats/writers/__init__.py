"""One writer for each format. The text formats are templates over the columns of a batch."""
