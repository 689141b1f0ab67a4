/** Leaves 270 bytes a cell to a line of 60,660 columns. */
export const MAX_LINE_BYTES = 16 * 2 ** 20;

/** Three times NCBI's gene2go of all species. */
export const MAX_UNPACKED_BYTES = 32 * 2 ** 30;

/** Deflate reaches about 1,000 on one repeated byte; a table of counts that is 99% zeros reaches about 100. */
export const MAX_EXPANSION = 500;
export const EXPANSION_JUDGED_FROM_BYTES = 128 * 2 ** 20;

/** A workbook is held in memory as it was sent, and so is its table of texts. */
export const MAX_WORKBOOK_BYTES = 256 * 2 ** 20;

/** What is read of an HDF5 file at once: a chunk, or a column of names. */
export const MAX_HDF5_PIECE_BYTES = 256 * 2 ** 20;

export const MAX_COLUMNS = 1_000_000;

/** Above the 1.4 million probe sets of an exon array. It holds for probe maps too. */
export const MAX_ROWS = 2_000_000;

/** Five times 6,344 × 60,660. The zeros of a sparse file count, since they are stored. */
export const MAX_VALUES = 2_000_000_000;

/** Far above any sample sheet; it stops a matrix that was given in its place. */
export const MAX_SHEET_CELLS = 10_000_000;

/** The terms of an ontology, the annotations or genes of one organism, and the members of a collection's sets. */
export const MAX_ENTRIES = 10_000_000;

/** PostgreSQL indexes no text much longer. */
export const MAX_LABEL_BYTES = 2000;

export const MAX_FILES = 20_000;

export const MAX_LIST_ENTRIES = 100_000;
