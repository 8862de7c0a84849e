/** The layers of a picture, in the order of their checkboxes. The crate carom-draw has their meanings. */
export const LAYERS = [
  "velocities",
  "angles",
  "accelerations",
  "momenta",
  "masses",
  "free-body",
  "forces",
  "energy",
  "trails",
  "ghosts",
  "centre",
  "impacts",
] as const;

export type Layer = (typeof LAYERS)[number];
