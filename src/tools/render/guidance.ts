/** The prompt text that goes with the file tools. It is sent with every request, so each word has to earn its place. */
export const GUIDANCE =
  "Use read and edit for text files, not shell commands. The anchors of unchanged lines stay valid, from any result; do not re-read to check an edit. Each line shown is billed in every later request: read a symbol or short range, not a whole file, and keep grep context under 6."
