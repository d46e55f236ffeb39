/** Each program with the calls by which its built-in tools read a file and replace a text in it. */
import { call, claudeCode, codex, codexScript, geminiCli, opencode, pi } from "./index.ts"

export const OWN_TOOLS = [
  {
    program: pi,
    read: (path) => call("read", { path }),
    replace: (path, oldText, newText) => call("edit", { path, edits: [{ oldText, newText }] }),
  },
  {
    program: opencode,
    read: (filePath) => call("read", { filePath }),
    replace: (filePath, oldString, newString) => call("edit", { filePath, oldString, newString }),
  },
  {
    program: codex,
    read: (path) => codexScript("exec_command", { cmd: `cat ${path}`, login: false }),
    replace: (path, oldLine, newLine) =>
      codexScript(
        "apply_patch",
        `*** Begin Patch\n*** Update File: ${path}\n@@\n-${oldLine}\n+${newLine}\n*** End Patch`,
      ),
  },
  {
    program: claudeCode,
    read: (file_path) => call("Read", { file_path }),
    replace: (file_path, old_string, new_string) => call("Edit", { file_path, old_string, new_string }),
  },
  {
    program: geminiCli,
    read: (file_path) => call("read_file", { file_path }),
    replace: (file_path, old_string, new_string) =>
      call("replace", { file_path, old_string, new_string, instruction: "Replace it." }),
  },
]
