import type { RefObject } from "preact";
import { useEffect, useRef } from "preact/hooks";

/** How much stays in view above a tall question, so that the message which led to it can be read. */
const CONTEXT_PIXELS = 100;

/**
 * Keeps the end of a scrolling box in view as it grows, or the top of a question that is taller than
 * the box. That stops when the reader scrolls up, and begins again with each new `occasion`.
 */
export function useFollowing(occasion: unknown): RefObject<HTMLElement | null> {
  const ref = useRef<HTMLElement>(null);
  const follows = useRef(true);
  useEffect(() => {
    const box = ref.current;
    if (!box?.firstElementChild) return;
    if (occasion) follows.current = true;
    const end = (): number => {
      const question = box.querySelector<HTMLElement>(":scope > * > .question");
      return Math.min(
        box.scrollHeight - box.clientHeight,
        (question?.offsetTop ?? Infinity) - CONTEXT_PIXELS,
      );
    };
    let top = box.scrollTop;
    box.onscroll = () => {
      follows.current = box.scrollTop > end() - 40 || (follows.current && box.scrollTop >= top);
      top = box.scrollTop;
    };
    // What the reader opens makes the box grow too, and must not be scrolled away.
    box.onclick = ({ target }) => {
      if (target instanceof Element && target.closest(".log summary")) follows.current = false;
    };
    const growth = new ResizeObserver(() => follows.current && box.scrollTo(0, end()));
    growth.observe(box);
    growth.observe(box.firstElementChild);
    return () => growth.disconnect();
  }, [occasion]);
  return ref;
}
