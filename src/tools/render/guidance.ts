/** The prompt text that goes with the file tools. It is sent with every request, so each word has to earn its place. */
export const GUIDANCE =
  "Use read and edit for text files, not shell commands. Rows from read, grep, edit and refusals all carry anchors: edit with them directly, and do not re-read to check an edit."
