const decoder = new TextDecoder()

/** Without a byte order mark. */
export const textOf = (bytes: Uint8Array): string => decoder.decode(bytes)
