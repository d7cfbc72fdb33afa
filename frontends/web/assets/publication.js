// What `publish` has put into the page. With `serve` there is nothing.

/** @type {Api.Publication | null} */
export const publication = JSON.parse(document.getElementById("publication")?.textContent ?? "null");

/** Whether the page is a board for one game, without the catalogue, the editor and the workbench. */
export const isOneGame = publication !== null && !publication.isStudio;
