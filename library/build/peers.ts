import manifest from "../../package.json" with { type: "json" };

/** These stay outside the library, so that it shares the caller's classes and running graph. */
export const PEERS: string[] = Object.keys(manifest.peerDependencies);
