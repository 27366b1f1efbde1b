// Stands for a browser: `node browser.ts ACCOUNT URL` follows redirects on loopback, with cookies, and
// chooses that account on the practice issuer's page.
const [account, start = ""] = process.argv.slice(2);
const cookies = new Map<string, string>();

for (let url = URL.parse(start); url && /^(localhost|127\.0\.0\.1)$/.test(url.hostname); ) {
  if (url.pathname.startsWith("/interaction/")) url.search = `as=${account}`;
  const response = await fetch(url, {
    redirect: "manual",
    headers: { cookie: [...cookies.values()].join("; ") },
  });
  for (const line of response.headers.getSetCookie()) {
    const [pair = ""] = line.split(";");
    cookies.set(pair.replace(/=.*/, ""), pair);
  }
  const next = response.headers.get("location");
  url = next === null ? null : new URL(next, url);
}

export {};
