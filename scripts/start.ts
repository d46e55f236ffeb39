/** `npm start` shows the tools at work. With arguments it is the `belay` command: `npm start -- map DIR`. */
if (process.argv.length > 2) {
  // npm has moved to the project's folder, but the user's paths start where they are.
  process.chdir(process.env.INIT_CWD ?? ".")
  await import("../adapters/cli/bin.ts")
} else {
  await import("./demonstration.ts")
}
