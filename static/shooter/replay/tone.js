// A replay has no side of its own, so each team keeps one colour throughout.

/** The `data-tone` that colours a team's parts of the page. @param {number} team */
export const toneOf = (team) => (team === 0 ? 'friend' : 'enemy');
