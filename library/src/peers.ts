import { codeOf, messageOf, UsageError } from "@larkspur/platform/errors";
import manifest from "../../package.json" with { type: "json" };

type Peer = keyof typeof manifest.peerDependencies;

/**
 * Loads code that imports LangChain. A static import of a missing package would fail before any of
 * our code ran, with no word on what to install.
 */
export async function withPeers<Module>(
  entryPoint: string,
  peers: Peer[],
  load: () => Promise<Module>,
): Promise<Module> {
  try {
    return await load();
  } catch (cause) {
    const isMissing = codeOf(cause) === "ERR_MODULE_NOT_FOUND";
    const isTooOld =
      cause instanceof SyntaxError || codeOf(cause) === "ERR_PACKAGE_PATH_NOT_EXPORTED";
    if (!(isMissing || isTooOld) || !messageOf(cause).includes("@langchain")) throw cause;

    const ranges = peers.map((name) => `"${name}@${manifest.peerDependencies[name]}"`).join(" ");
    const problem = isMissing ? "is not installed" : "is too old";
    throw new UsageError(
      `${entryPoint} needs ${peers.join(" and ")}, and a package ${problem}. Run: npm install ${ranges}`,
      { cause },
    );
  }
}
