/** Leaves 270 bytes a cell to a line of 60,660 columns. */
export const MAX_LINE_BYTES = 16 * 2 ** 20;

export const MAX_COLUMNS = 1_000_000;

/** A matrix with samples in rows is turned in memory, at 8 bytes a value. */
export const MAX_TRANSPOSED_VALUES = 500_000_000;

/** Far above any sample sheet; it stops a matrix that was given in its place. */
export const MAX_SHEET_CELLS = 10_000_000;

/** PostgreSQL indexes no text much longer. */
export const MAX_LABEL_BYTES = 2000;

export const MAX_FILES = 20_000;

export const MAX_LIST_ENTRIES = 100_000;
