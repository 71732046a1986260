// What the screens call a starship's weapons, in the order in which they list them.

/** @type {Record<string, string>} */
export const WEAPONS = {
  missile: "Missiles",
  beam_laser: "Beam lasers",
  pulse_laser: "Pulse lasers",
  plasma: "Plasma guns",
  fusion: "Fusion guns",
  sand: "Sand",
  particle: "Particle beams",
  meson: "Meson guns",
  repulsor: "Repulsors",
};
