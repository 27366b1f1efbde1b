// A model's Markdown as elements. Its HTML stays text, and a picture is only a link, so nothing is loaded.
import { decodeHTMLStrict } from "entities/decode";
import { Lexer, type MarkedToken, type Token } from "marked";
import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Said } from "./text.tsx";

/** Longer text is shown unformatted, since the whole is parsed again for each streamed piece. */
const MAX_CHARACTERS = 50_000;

const PLAIN = {
  paragraph: "p",
  blockquote: "blockquote",
  strong: "strong",
  em: "em",
  del: "del",
} as const;

export function Markdown({ text }: { text: string }): JSX.Element {
  const content = useMemo(() => {
    try {
      if (text.length <= MAX_CHARACTERS) return nodesOf(Lexer.lex(text));
    } catch {
      // The Markdown is nested too deep for the parser, so it is shown unformatted.
    }
    return (
      <p class="said">
        <Said text={text} />
      </p>
    );
  }, [text]);
  return <div class="markdown">{content}</div>;
}

/** `special` may draw a token in its own way. Where it returns undefined, the usual way is used. */
export function nodesOf(
  tokens: Token[],
  special?: (token: MarkedToken) => ComponentChildren,
): ComponentChildren[] {
  const inner = (parts: Token[]): ComponentChildren[] => nodesOf(parts, special);
  return (tokens as MarkedToken[]).map((token) => {
    const drawn = special?.(token);
    if (drawn !== undefined) return drawn;
    switch (token.type) {
      case "paragraph":
      case "blockquote":
      case "strong":
      case "em":
      case "del": {
        const Tag = PLAIN[token.type];
        return <Tag>{inner(token.tokens)}</Tag>;
      }
      case "heading":
        return <h3>{inner(token.tokens)}</h3>;
      case "code":
        return (
          <pre>
            <Said text={token.text} />
          </pre>
        );
      case "codespan":
        return (
          <code>
            <Said text={token.text} />
          </code>
        );
      case "list": {
        const items = token.items.map((item, index) => <li key={index}>{inner(item.tokens)}</li>);
        return token.ordered ? <ol start={Number(token.start)}>{items}</ol> : <ul>{items}</ul>;
      }
      case "table":
        return (
          <table>
            {[token.header, ...token.rows].map((row, index) => (
              <tr key={index}>
                {row.map(({ tokens, header }, cell) =>
                  header ? (
                    <th key={cell}>{inner(tokens)}</th>
                  ) : (
                    <td key={cell}>{inner(tokens)}</td>
                  ),
                )}
              </tr>
            ))}
          </table>
        );
      case "link":
      case "image": {
        // An autolink is its own text, and holds no entities.
        const isBare = token.text === token.href;
        const href = isBare ? token.href : decodeHTMLStrict(token.href);
        return /^https?:\/\//i.test(href) ? (
          <a href={href} title={href} target="_blank" rel="noreferrer">
            {isBare || !token.text ? <Said text={href} /> : inner(token.tokens)}
          </a>
        ) : (
          <Said text={token.raw} />
        );
      }
      case "text":
        return token.tokens ? inner(token.tokens) : <Said text={decodeHTMLStrict(token.raw)} />;
      case "escape":
        return token.text;
      case "space":
      case "def":
        return null;
      case "hr":
        return <hr />;
      default:
        return <Said text={token.raw} />;
    }
  });
}
