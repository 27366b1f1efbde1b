// Which package a runner such as `npx` or `uvx` would download, and whether it names one version.

const RUNNER = /(?:^|[/\\])(npx|pnpx|bunx|dlx|uvx|pipx)(?:\.\w+)?$/;

/** A runner's flags that take the next word, other than those that name the package. */
const TAKES_A_VALUE =
  /^(--(registry|cache|userconfig|loglevel|node-options|python|with[\w-]*|[\w-]*index(-url)?|directory|project|env-file|cache-dir|constraints|exclude-newer|prerelease)|-[pwci])$/;

/**
 * Matches a package that can't change between starts: a full version, a commit, or a local path.
 */
const EXACT =
  /.@v?\d+\.\d+\.\d+([-+][\w.+-]+)?$|==\s*\d[\w.!+-]*$|[@#][\da-f]{40}\b|^([./~\\]|file:|[A-Za-z]:\\)/;

/** The package, if a command line takes whichever version is the latest. */
export function unpinnedPackage(command: string[]): string | undefined {
  // A runner may follow another word, as in `cmd /c npx` and `pnpm dlx`. `uv tool run` is the same
  // as `uvx`.
  const words = command
    .join("\0")
    .replace(/\buv\0tool\0run\0/, "uvx\0")
    .replace(/\bpipx\0run\0/, "pipx\0")
    .split("\0");
  const start = words.slice(0, 3).findIndex((word) => RUNNER.test(word));
  if (start < 0) return undefined;
  const isPython = /uvx|pipx/.test(RUNNER.exec(words[start] ?? "")?.[1] ?? "");

  const name = packageIn(words.slice(start + 1), isPython);
  const isExact = name && (EXACT.test(name) || (isPython && /.@\d[\w.]*$/.test(name)));
  // A URL may hold a password.
  return isExact ? undefined : name?.replace(/\/\/[^/]*@/, "//");
}

function packageIn([word, ...rest]: string[], isPython: boolean): string | undefined {
  if (!word?.startsWith("-")) return word;
  if (["--no-install", "--no", "--offline"].includes(word)) return undefined;
  const [flag = "", value] = word.split(/=(.*)/s);
  const naming = isPython ? ["--from", "--spec"] : ["--package", "-p"];
  if (naming.includes(flag)) return value ?? rest[0];
  return packageIn(TAKES_A_VALUE.test(word) ? rest.slice(1) : rest, isPython);
}
