/** For the spans of reads and edits. Noting where a call came from costs more than the rest of its span. */
export const HOT_PATH = { captureStackTrace: false }
