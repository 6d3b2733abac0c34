// The names of columns' roles, looks and sizes, in the reader's language.

import {capital, t} from "./page.js";

export const ROLES = {
  title: t("Title"),
  subtitle: t("Subtitle"),
  text: t("Text"),
  details: t("Details"),
  flavour: t("Flavour text"),
  stats: t("Numbers"),
  image: t("Picture"),
  colour: t("Colour"),
  back: t("Text on the back"),
  back_image: t("Picture on the back"),
  count: t("Copies"),
  id: "id",
};

const LOOKS = {
  basic: t("Plain"),
  fantasy: t("Trading card"),
  party: t("Party"),
  flash: t("Flash card"),
  trivia: t("Trivia"),
  token: t("Tokens"),
  tokens: t("Tokens"),
};

export const lookName = (name) => LOOKS[name] || name;

/** A column that goes by one of pnp's own names is called what it is for. */
export function columnName({name, heading}) {
  const known = {...ROLES, back: "", back_text: ROLES.back};
  return (
    (heading.toLowerCase() === name && Object.hasOwn(known, name) && known[name]) ||
    capital(heading)
  );
}
