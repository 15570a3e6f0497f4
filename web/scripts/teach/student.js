// One student: their board, their history, and all that the teacher can do about them.

import { button, confirm, dialog, field, prompt } from "../shared/controls.js";
import { Region, code, joinPresent, make, set } from "../shared/dom.js";
import { titleOf } from "../shared/match.js";
import { draw } from "../shared/pictures.js";
import { EARLY_ENDINGS } from "../shared/reports.js";
import { table } from "../shared/tables.js";
import { pick } from "./client.js";
import { playerChooser } from "./players.js";
import { fetchSlips, printSlips } from "./slips.js";

/** @import { Actions, History } from "../../types/messages.js" */
/** @import { Child } from "../shared/dom.js" */
/** @import { Data, Named, Student, Teacher } from "./client.js" */

/**
 * @param {Teacher} teacher
 * @param {string} target How commands name them, such as `#12`.
 * @param {string} name
 * @param {() => Student[]} [students] The class as it is now.
 * @param {() => void} [onClose]
 * @returns {() => Promise<void>} Brings the dialog up to date.
 */
export function openStudent(teacher, target, name, students = () => [], onClose = undefined) {
  const parts = {
    actions: make("div", "actions"),
    board: make("div", "stack"),
    history: make("div", "stack"),
  };
  const actions = new Region(parts.actions);
  const board = new Region(parts.board);
  const history = new Region(parts.history);
  const secret = set(make("div", "stack"), { role: "status" });
  /** @type {(reply: Data[] | undefined) => void} */
  const showCode = (reply = []) => {
    const found = pick(reply, "code");
    if (found) {
      secret.replaceChildren(
        make("p", "", "Rejoin code: ", make("span", "rejoin-code", code(found.rejoin_code))),
      );
    }
  };
  /**
   * @param {string} line A command that makes the dialog untrue, so that it must close.
   * @returns {Promise<boolean>} Whether it was carried out.
   */
  async function finish(line) {
    const wasDone = Boolean(await teacher.act(line));
    if (wasDone) close();
    return wasDone;
  }

  const reset = async () => {
    const detail = "The old code and slip stop working, and whoever is using them is disconnected.";
    const isSure = await confirm(`Give ${name} a new code?`, detail, "Replace the code");
    if (isSure) showCode(await teacher.act(`reset ${target}`));
  };
  const remove = async () => {
    const detail =
      "They are disconnected and cannot come back until you admit them. " +
      "Their results are kept, but until then they are left out of all standings, " +
      "so others' ranks in past matches may rise.";
    const isSure = await confirm(`Remove ${name}?`, detail, "Remove them");
    if (isSure) await finish(`kick ${target}`);
  };
  const drop = async () => {
    const detail =
      "They leave the class list, and cannot sign in until you admit them or import them again. " +
      "Their results are kept.";
    const isSure = await confirm(`Drop ${name} from the class?`, detail, "Drop them");
    if (isSure) await finish(`drop ${target}`);
  };
  const forget = async () => {
    const reply = await teacher.act(`forget ${target}`);
    const warning = reply?.find((data) => data.type === "notice" && data.event === "confirm");
    if (!warning) return;
    const isSure = await confirm(`Forget ${name}?`, warning.statement, "Erase for good");
    if (isSure) await finish(`forget ${target} confirm`);
  };
  const rename = () => {
    const hint = "Leave it empty for a random name. Then nobody can take the old one again.";
    const fields = make(
      "div",
      "stack",
      field("New name", "to"),
      field("Let nobody take the old name", "retire", { type: "checkbox", checked: "" }),
    );
    /** @type {(values: Record<string, string>) => Promise<boolean>} */
    function submit({ to, retire }) {
      if (!to) return finish(`rename ${target}`);
      return finish(`rename ${target} to ${to}${retire ? " for good" : ""}`);
    }
    prompt(`Rename ${name}`, "Rename", submit, fields, make("p", "aside", hint));
  };
  /** @type {(player: Named, kinds: string[]) => void} */
  const merge = (player, kinds) => {
    const hint = make(
      "p",
      "",
      `The results of ${name} move to the player that you choose, and ${name} is removed. `,
      "In a match that both played, the better attempt counts, and in homework the best boards. ",
      "This cannot be undone.",
    );
    prompt(
      `Merge ${name}`,
      "Merge for good",
      (values) => finish(`merge ${target} into ${values.into}`),
      playerChooser(teacher, students(), player, kinds),
      hint,
    );
  };

  const printSlip = () =>
    teacher.attempt(async () => printSlips(await fetchSlips({ student: target.slice(1) })));

  /**
   * @param {Named} player
   * @param {Actions} allowed What the server would carry out. Nothing else is offered.
   */
  function showActions(player, allowed) {
    const { merge_into, successor } = allowed;
    actions.show([player, allowed], () => [
      button("Show the code", async () => showCode(await teacher.act(`code ${target}`))),
      player.kind === "listed" && button("Print their slip", printSlip),
      allowed.extend && button("Give 2 more minutes", () => teacher.act(`extend ${target} 2m`)),
      button("Rename", rename),
      merge_into.length > 0 && button("Merge", () => merge(player, merge_into)),
      button("Reset the code", reset),
      allowed.admit && button("Admit", () => finish(`admit ${target}`)),
      allowed.kick && player.kind !== "dropped" && button("Remove", remove, "danger"),
      allowed.drop && button("Drop from the class", drop, "danger"),
      allowed.forget && button("Forget", forget, "danger"),
      successor && make("p", "aside", `They cannot be admitted while ${successor} has their id.`),
    ]);
  }

  async function refresh() {
    const [looked, past] = await Promise.all([
      teacher.ask(`look ${target}`),
      teacher.ask(`history ${target}`),
    ]);
    if (looked.length === 0) return;
    const picture = pick(looked, "board") ?? pick(looked, "replay");
    const remark = looked.find(
      (data) => data.type === "error" || (data.type === "notice" && data.event === "watching"),
    );
    const said = remark?.statement;
    board.show([picture, said], () => [
      make("h3", "", "Board"),
      picture && draw(picture),
      make("p", "aside", said),
    ]);
    const record = pick(past, "history");
    const allowed = pick(past, "actions");
    if (record?.about && allowed) showActions(record.about, allowed);
    history.show(record, () => (record ? historyOf(teacher, record) : []));
  }

  const close = dialog(
    name,
    [make("div", "stack student", parts.actions, secret, parts.board, parts.history)],
    onClose,
  );
  refresh();
  return refresh;
}

/**
 * @param {Teacher} teacher
 * @param {History} history
 * @returns {Child[]}
 */
function historyOf({ page }, { games, weeks }) {
  if (!page || games.length === 0) {
    return [make("h3", "", "History"), make("p", "aside", "They have no saved games yet.")];
  }
  return [
    make("h3", "", "History"),
    table(
      "Totals by week",
      [
        ["Week of", (week) => week.week],
        ["Boards", (week) => week.boards],
        ["Points", (week) => week.points],
        ["Average guesses", (week) => week.mean_guesses && Math.round(10 * week.mean_guesses) / 10],
        ["Hints ignored", (week) => week.ignored_hints],
      ],
      weeks ?? [],
    ),
    table(
      "Latest games",
      [
        ["When", (past) => past.local_finished_at],
        [
          "Game",
          (past) => `${titleOf(page, past.game)} ${past.homework_id ? "homework" : past.mode}`,
        ],
        ["Points", (past) => past.points],
        ["Outcome", (past) => joinPresent([EARLY_ENDINGS[past.ending], past.summary], ": ")],
      ],
      games,
    ),
  ];
}
