// Help where it is needed: a term that explains itself, and a link to the manual.
import type { ComponentChildren, JSX } from "preact";
import { useId, useState } from "preact/hooks";
import { GLOSSARY } from "./glossary.ts";
import { href } from "./place.ts";

/**
 * A link to a page of the manual, such as "chat.md#approval". It opens in a new tab, since leaving
 * a chat would let go of its turn.
 */
export function ManualLink({
  to,
  children,
}: {
  to: string;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <a href={href({ view: "manual", page: to })} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

/** A word that shows its meaning when pressed. It is a button, so keep it out of labels and buttons. */
export function Term({
  of,
  children = of,
}: {
  of: keyof typeof GLOSSARY;
  children?: ComponentChildren;
}): JSX.Element {
  const id = useId();
  const [isOpen, setOpen] = useState(false);
  const [meaning, page] = GLOSSARY[of];
  return (
    <>
      <button type="button" class="term" popovertarget={id}>
        {children}
      </button>
      <span
        id={id}
        class="meaning"
        popover="auto"
        role="note"
        onBeforeToggle={({ newState }) => setOpen(newState === "open")}
      >
        {isOpen && (
          <>
            {meaning} <ManualLink to={page}>Read more</ManualLink>
          </>
        )}
      </span>
    </>
  );
}
