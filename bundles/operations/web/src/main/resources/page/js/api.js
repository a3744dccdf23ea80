// Reads the JSON routes.

const PATIENCE_MS = 30_000;

/** Rejects with the server's own words, if it has any. */
export async function get(route, subnet, parameters = {}) {
  const search = String(new URLSearchParams(subnet ? { subnet, ...parameters } : parameters));
  const query = search && `?${search}`;
  const response = await fetch(`api/v1/${route}${query}`, { signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => {
    throw new Error("Madrigal does not answer");
  });
  if (response.ok) {
    return response.json();
  }
  const refusal = await response.json().catch(() => ({ error: `status ${response.status} for ${route}` }));
  throw new Error(refusal.error);
}
