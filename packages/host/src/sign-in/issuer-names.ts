// Which names may stand for the issuer that a server has named. The SDK wants them all to be the same
// text, which many real issuers fail.

export interface IssuerNames {
  /** The server's name for its issuer, from which the metadata's address was made. */
  named: string;
  /** The name in that metadata, if there is any. */
  claimed?: string;
  /** The config's `oauth.issuer`. */
  accepted?: string;
}

/** A trailing slash makes no difference, since both names lead to the same metadata. */
export function isSameIssuer(a: string, b: string | undefined): boolean {
  return a.replace(/\/$/, "") === b?.replace(/\/$/, "");
}

/** Throws if the metadata is of an issuer that neither the server nor the config has named. */
export function checkMetadata({ named, claimed, accepted }: IssuerNames): void {
  if (claimed === undefined || isSameIssuer(claimed, named) || isSameIssuer(claimed, accepted))
    return;
  throw new Error(
    `it names the issuer ${quoted(named)}, whose metadata gives another name. ${howToAccept(claimed)}`,
  );
}

/**
 * Throws if a redirect's `iss` shows that its code is from another issuer than the one that would be
 * sent it. RFC 9207 forbids any loose match here, so `iss` must be a spelling that we were given.
 */
export function checkRedirect(
  iss: string | undefined,
  { named, claimed, accepted }: IssuerNames,
  isPromised: boolean,
): void {
  if (iss === undefined && isPromised)
    throw new Error("the sign-in came back without the name that its issuer promises to send");
  if (iss === undefined || claimed === undefined) return;
  const isRespelt = isSameIssuer(iss, claimed);
  if (iss === named || fills(claimed, iss) || (isRespelt && iss === accepted)) return;
  const advice = isRespelt ? ` ${howToAccept(iss)}` : "";
  throw new Error(
    `the sign-in came back from ${quoted(iss)}, and not from ${quoted(claimed)}, so it was not used.${advice}`,
  );
}

/** Whether a name is the claimed one. Entra claims `{tenantid}` in its path, for any one tenant. */
function fills(claimed: string, name: string): boolean {
  const [before = "", after] = claimed.split("/{tenantid}/");
  if (after === undefined || !URL.canParse(before)) return name === claimed;
  const tenant = name.slice(before.length + 1).split("/")[0];
  return name === `${before}/${tenant}/${after}`;
}

function howToAccept(issuer: string): string {
  return `If you trust that issuer, set oauth.issuer to ${quoted(issuer)} in the server's config entry`;
}

function quoted(name: string): string {
  return JSON.stringify(name);
}
