/** The time, in milliseconds, before which something is too old to keep. A negative setting keeps it for ever. */
export const expiry = (now: number, seconds: number): number => (seconds < 0 ? 0 : now - seconds * 1000)
