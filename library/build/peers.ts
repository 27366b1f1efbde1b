import manifest from "../../package.json" with { type: "json" };

/** The peer dependencies are not bundled, so that the library shares the caller's classes and running graph. */
export const PEERS: string[] = Object.keys(manifest.peerDependencies);
