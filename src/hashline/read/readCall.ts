/** The call that reads from line `start`, as a refusal or a footer suggests it. */
export const readCall = (path: string, start: number, limit?: number, skipBytes?: number): string => {
  const optional = (name: string, value?: number): string => (value === undefined ? "" : `, ${name}=${value}`)
  return `read(file_path=${JSON.stringify(path)}, offset=${start + 1}${optional("limit", limit)}${optional("skip_bytes", skipBytes)})`
}
