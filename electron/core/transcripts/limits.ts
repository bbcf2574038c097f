const MIB = 1024 * 1024;

export const LARGEST_FILE_BYTES = 4096 * MIB;
/** JSON that has to be parsed in one piece: a whole file, or one conversation of an export. */
export const LARGEST_DOCUMENT_BYTES = 256 * MIB;
/** A file of conversations, unpacked. */
export const LARGEST_EXPORT_BYTES = 16_384 * MIB;
/** Real exports shrink about tenfold. An entry of over `LARGEST_DOCUMENT_BYTES` that shrank more than this is a bomb. */
export const HIGHEST_PACKING_RATIO = 200;
export const MOST_ARCHIVE_ENTRIES = 500_000;
