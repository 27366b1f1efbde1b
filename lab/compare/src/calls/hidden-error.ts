// Detects a result whose content reports a failure while `isError` is not set. Hosts go by that
// flag, so they take such a result for a success.
import { isObject, parseJson } from "@larkspur/platform/json";
import type { Reading } from "./outcome.ts";

const OPENS_AS_AN_ERROR =
  /^\W*(\w*(error|exception)\s*[:(]|(an )?error (occurred|while|(call|fetch|execut|read|writ|connect)ing)\b|failed to\b|could not\b|unable to\b|traceback \()/i;

export function hidesAnError({ status, structured, forModel = "" }: Reading): boolean {
  if (status !== "success") return false;
  const saysSo = (data: unknown): boolean =>
    isObject(data) &&
    (Boolean(data.error) || data.success === false || data.ok === false || data.status === "error");
  const parsed = parseJson(forModel);
  return (
    saysSo(structured) ||
    saysSo(parsed) ||
    (typeof parsed !== "object" && OPENS_AS_AN_ERROR.test(forModel.slice(0, 200)))
  );
}
