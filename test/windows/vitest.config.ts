import { defineConfig } from "vitest/config"
import everywhere from "../../vitest.config.ts"

export default defineConfig({
  test: {
    ...everywhere.test,
    include: ["test/{files,store,hashline,map,rewind,points,windows}/*.test.ts", "test/syntax/process.test.ts"],
    // These start DSH, its web page or FUSE mounts, which are installed for the system that runs `npm test`.
    exclude: ["**/{dsh,dshDigest,browser,browserVersions,subagents,mounts}.test.ts"],
    // Starting a process and loading the sources again would take longer than most files' tests.
    isolate: false,
    globalSetup: "test/windows/globalSetup.ts",
  },
})
