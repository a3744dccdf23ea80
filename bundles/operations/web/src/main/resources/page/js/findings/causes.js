// Folds findings under those that caused them.

/** No two findings of a sweep have the same. */
export const idOf = ({ kind, near }) => `${kind} ${near.node} ${near.port}`;

/**
 * Returns the causes, each with its `effects`, which are muted with it. An effect stays on its own if its cause is
 * missing, as it may be with shards.
 */
export function foldEffects(findings) {
  const all = findings.map((finding) => ({ ...finding, effects: [], isFolded: false }));
  const byId = new Map(all.map((finding) => [idOf(finding), finding]));
  for (const finding of all) {
    const cause = finding.cause && byId.get(idOf(finding.cause));
    if (cause) {
      finding.mute ??= cause.mute;
      cause.effects.push(finding);
      finding.isFolded = true;
    }
  }
  return all.filter(({ isFolded }) => !isFolded);
}
