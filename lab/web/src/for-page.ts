// Rewords error messages for the page. The host and the chat name a command-line flag as the fix,
// where the page has a control.

const CONTROLS: [flag: RegExp, control: string][] = [
  [/--collisions prefix/g, "the prefix policy"],
  [/Sign in with "larkspur login [^"]*"/g, "Press Sign in"],
  [/Try "larkspur login" again/g, "Press Sign in to try again"],
  [/Add --login to ask for it/g, "Sign in again to ask for it"],
  [/Use --tools relevant/g, "Set Tools to relevant"],
  [/switch a server off with \/servers off NAME/g, "switch a server off"],
  [/(?<!the lab's )--context-tokens/g, "the lab's --context-tokens"],
  [/Add --yes to allow it\. /g, ""],
  [/(?:use |With )?--model (?=\w)/g, "the model "],
];

export function forPage(text: string): string {
  return CONTROLS.reduce((rest, [flag, control]) => rest.replace(flag, control), text);
}
