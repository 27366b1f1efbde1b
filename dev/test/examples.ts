// The worked examples of a page: each command in its `console` blocks, and what it prints.

export function examplesIn(page: string): { command: string; printed: string[] }[] {
  return [...page.matchAll(/^```console\n(.*?)^```/gms)]
    .flatMap(([, block]) => block.split(/^\$ /m).slice(1))
    .map((example) => {
      const [command, ...printed] = example.trimEnd().split("\n");
      return { command, printed };
    });
}

/** `…` stands for any part of a line, or, by itself, for any number of lines. */
export function patternOf(printed: string[]): RegExp {
  const literal = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const lines = printed.map((line) =>
    line === "…" ? "(?:.*\n)*?" : `${line.split("…").map(literal).join(".*")}\n`,
  );
  return new RegExp(`^${lines.join("")}$`);
}
