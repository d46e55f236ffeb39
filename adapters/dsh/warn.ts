/** Tells the user something. DSH's shipped profiles give `ctx.logger` no exporter, so what goes there is never seen. */
export const warn = (message: string): void => {
  process.stderr.write(`belay: ${message}\n`)
}
