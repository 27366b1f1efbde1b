import { suitableNode } from "./node.js";
import { followParent, handOver } from "./run.js";

/**
 * Loads a module. A Node that is too old for it runs the same command again on a newer Node.
 * @param {URL} module
 */
export async function launch(module) {
  const node = suitableNode();
  if (node !== process.execPath) return handOver(node, process.argv.slice(1));
  followParent();
  await import(module.href);
}
