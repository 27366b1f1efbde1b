import { type Element, isTag } from "domhandler";
import { DomUtils } from "htmlparser2";
import { term } from "../converted.ts";
import { attribute, child, nameOf } from "./parts.ts";

/** On one line, as people type one: `(a+b)/2`, `x^2`. */
export function equationText(element: Element): string {
  const name = nameOf(element);
  if (name === "t") return DomUtils.textContent(element);
  const parts = element.children.filter(isTag).map(equationText).filter(Boolean);
  const text = parts.join("");
  const sign = (setting: string, usual: string): string =>
    attribute(child(element, `${name}Pr`, setting)) ?? usual;

  if (name === "d")
    return sign("begChr", "(") + parts.join(sign("sepChr", "|")) + sign("endChr", ")");
  if (name === "nary") return sign("chr", "∫") + text;
  if (name === "rad") return `√${parts.slice(0, -1).join("")}(${parts.at(-1) ?? ""})`;
  if (name === "f") return ` ${parts.map(term).join("/")} `;
  if (name === "sub") return text && `_${term(text)} `;
  if (name === "sup" || name === "deg") return text && `^${term(text)} `;
  return /^(?:del|moveFrom)$/.test(name)
    ? ""
    : parts.join(/^(?:func|mr?|eqArr|lim...|oMathPara)$/.test(name) ? " " : "");
}
