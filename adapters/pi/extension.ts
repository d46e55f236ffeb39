// @ts-nocheck: pi provides the first module, and the build makes the second.
/** What pi loads. It hands its own modules only to a file that it compiles, which would be slow for the whole bundle. */
import * as sdk from "@earendil-works/pi-coding-agent"
import { install } from "../../dist/pi.mjs"

export default (pi) => install(pi, sdk)
