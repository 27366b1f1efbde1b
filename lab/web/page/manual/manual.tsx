// The manual. Vite builds its pages into the lab, so it opens with no network and no clone.
import { Lexer, type MarkedToken } from "marked";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useLab } from "../lab.ts";
import { nodesOf } from "../markdown.tsx";
import { href } from "../place.ts";
import { Empty, Fold } from "../text.tsx";

const PAGES = import.meta.glob<string>("./**/*.md", {
  base: "../../../../docs",
  query: "?raw",
  import: "default",
});

export function Manual(): JSX.Element {
  const [file = "", section] = (useLab().place.get("page") ?? "lab.md").split("#");
  const load = PAGES[`./${file}`];
  const [loaded, setLoaded] = useState<{ file: string; text: string }>();
  useEffect(() => void load?.().then((text) => setLoaded({ file, text })), [file]);
  useEffect(() => {
    const heading = section && document.getElementById(section);
    if (heading) heading.scrollIntoView();
    else scrollTo(0, 0);
  }, [loaded, section]);

  if (!load) return <Empty>The manual has no such page.</Empty>;
  return (
    <section class="card manual" aria-label="Manual">
      <Fold summary="All pages">
        {() => (
          <p class="pages">
            {Object.keys(PAGES).map((path) => (
              <a key={path} href={href({ page: path.slice(2) })}>
                {path.slice(2, -".md".length)}
              </a>
            ))}
          </p>
        )}
      </Fold>
      <div class="markdown">
        {loaded?.file === file && nodesOf(Lexer.lex(loaded.text), (token) => drawn(token, file))}
      </div>
    </section>
  );
}

/** Draws what a manual has and a model's answer has not: anchors, wide tables and links between pages. */
function drawn(token: MarkedToken, file: string): ComponentChildren {
  if (token.type === "image") return null;
  if (token.type === "table")
    return (
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
      <div class="wide" tabIndex={0}>
        {nodesOf([token], (part) => (part === token ? undefined : drawn(part, file)))}
      </div>
    );
  if (token.type === "heading") {
    const Tag = (["h2", "h3"] as const)[token.depth - 1] ?? "h4";
    const anchor = token.text.toLowerCase().replace(/[^\w -]/g, "");
    return <Tag id={anchor.replaceAll(" ", "-")}>{nodesOf(token.tokens)}</Tag>;
  }
  if (token.type !== "link" || URL.canParse(token.href)) return undefined;
  const { pathname, hash } = new URL(token.href, `file:///docs/${file}`);
  const page = pathname.replace("/docs/", "");
  const words = nodesOf(token.tokens);
  // A link to source code has nowhere to lead, so only its words are kept.
  return `./${page}` in PAGES ? <a href={href({ page: page + hash })}>{words}</a> : words;
}
