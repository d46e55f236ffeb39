/** The prompt text that goes with the file tools. It is sent with every request, so each word has to earn its place. */
export const GUIDANCE =
  "Use read and edit for text files, not shell commands. Anchors from any result stay valid across edits; do not re-read to check one."
