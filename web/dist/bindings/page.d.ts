// Generated from Rust by `cargo xtask web`. Do not edit.

export type Data =
  | Axis
  | BallRow
  | BallTable
  | Card
  | ColumnText
  | Control
  | DataPage
  | Explanation
  | Field
  | Form
  | Guess
  | InstrumentText
  | Label
  | LessonPage
  | MarkRow
  | MarksPage
  | Mistake
  | NotebookPage
  | Outcome
  | PageText
  | Pen
  | Picture
  | Plot
  | PredictionPage
  | QuestionPage
  | Section
  | Setting
  | Shape
  | ShownRow
  | Status
  | Step
  | Subject
  | TablePage
  | TeacherPage
  | Verdict
  | WorkSummary;
/**
 * What a [`Shape`] is made of.
 */
export type Form = "discs" | "segments" | "triangles" | "curve";
/**
 * What a chart shows. The page sends it as JSON.
 */
export type Subject =
  | {
      against: string;
      kind: "graph";
      quantity: string;
      window: number | null;
    }
  | {
      kind: "momenta";
    }
  | {
      kind: "speeds";
    }
  | {
      kind: "impacts";
    }
  | {
      kind: "force";
      time: string;
    }
  | {
      kind: "gas";
    }
  | {
      kind: "notebook";
      page: number | null;
    };

/**
 * What lies along one axis.
 */
export interface Axis {
  /**
   * The column's key.
   */
  column: string;
  /**
   * `square`, `root` or `inverse`, which can make a curve straight. Anything else leaves the values as they are.
   */
  transform: string;
}
/**
 * One ball in a [`BallTable`].
 */
export interface BallRow {
  /**
   * Its present value in each column.
   */
  cells: string[];
  /**
   * The ball's index in the scene's list.
   */
  id: number;
  /**
   * Its colour.
   */
  ink: string;
  /**
   * Its name, or else its number.
   */
  name: string;
}
/**
 * The table as the page shows it.
 */
export interface BallTable {
  /**
   * The heading of each column of numbers, with its unit.
   */
  headings: string[];
  /**
   * A row for each of the first listed balls.
   */
  rows: BallRow[];
  /**
   * The sum of each column, or an empty text.
   */
  totals: string[];
}
/**
 * A scene's heading in the reader's language.
 */
export interface Card {
  /**
   * The scene's name, if it is built in.
   */
  name: string | null;
  /**
   * Something to find out, or the scene's own description.
   */
  question: string;
  /**
   * The scene's title.
   */
  title: string;
  /**
   * The gallery's heading above the scene, if it is built in.
   */
  topic: string | null;
}
/**
 * How one column is read, for someone to check and change.
 */
export interface ColumnText {
  /**
   * The column's heading, or its number.
   */
  name: string;
  /**
   * `time`, `x`, `y` or `unused`.
   */
  role: string;
  /**
   * The column's unit, which is one of `units`.
   */
  unit: string;
  /**
   * The units that its role can have.
   */
  units: string[];
}
/**
 * The present state of one control.
 */
export interface Control {
  /**
   * Whether the control sends a side to a position, and holds it there.
   */
  is_side: boolean;
  /**
   * The key of what it sets. For a side's position that is the side in the box.
   */
  key: string;
  /**
   * The name of what it sets.
   */
  label: string;
  /**
   * A slider's least value, its greatest and its step. A door has a switch instead.
   *
   * @minItems 3
   * @maxItems 3
   */
  range: [number, number, number] | null;
  /**
   * The value in words, with its unit.
   */
  text: string;
  /**
   * The present value. For a door it is 1 if it is open and is not waiting to close.
   */
  value: number;
}
/**
 * What the page shows about the measured data.
 */
export interface DataPage {
  /**
   * The index of the first track's ball among `balls`.
   */
  ball: number;
  /**
   * The names of the balls that the data can belong to.
   */
  balls: string[];
  columns: ColumnText[];
  /**
   * The coordinate that the graph of the data shows: `x` or `y`.
   */
  quantity: string;
  /**
   * For x and for y, whether the data's axis is reversed.
   *
   * @minItems 2
   * @maxItems 2
   */
  reversed: [boolean, boolean];
  summary: string;
}
/**
 * A series of pictures with captions.
 */
export interface Explanation {
  /**
   * The steps, of which there is at least one.
   */
  steps: Step[];
  /**
   * Who hit whom or whose forces these are, and when.
   */
  title: string;
}
/**
 * One picture of an [`Explanation`](crate::Explanation), with its words. All of them are plain text.
 */
export interface Step {
  /**
   * What happens, and why.
   */
  caption: string;
  /**
   * The step's title, in a few words.
   */
  heading: string;
  /**
   * The worked solution, with a formula or a fact on each line.
   */
  lines: string[];
}
/**
 * One value of the scene.
 */
export interface Field {
  /**
   * Why `value` has no effect, and what [`Editor::follow_advice`](crate::Editor::follow_advice) would do.
   *
   * @minItems 2
   * @maxItems 2
   */
  advice: [string, string] | null;
  /**
   * Each choice's value and label.
   */
  choices: [string, string][];
  /**
   * `signed`, `number`, `slider` (from 0 to 1), `text`, `prose`, `color`, `flag`, `choice`, `button` or `note`.
   */
  control: string;
  /**
   * Whether the field is disabled because the balls are kept on a line.
   */
  is_locked: boolean;
  /**
   * Its label, with the unit.
   */
  label: string;
  /**
   * The path that identifies the field in [`Editor::set`](crate::Editor::set).
   */
  path: string;
  /**
   * What it means when it is empty.
   */
  placeholder: string;
  /**
   * Why `value` was not taken into the scene.
   */
  refusal: string | null;
  /**
   * Its value, as someone would type it.
   */
  value: string;
}
/**
 * One ball's part in a [`Prediction`], in words.
 */
export interface Guess {
  /**
   * The ball's mass, its velocity before the impact, and whatever else the answer depends on.
   */
  given: string;
  /**
   * The ball's name.
   */
  name: string;
  /**
   * For each component, why the typed text was refused, if it was.
   *
   * @minItems 2
   * @maxItems 2
   */
  refusals: [string | null, string | null];
  /**
   * The guess's components, as someone would type them.
   *
   * @minItems 2
   * @maxItems 2
   */
  velocity: [string, string];
  /**
   * The true velocity and how near the guess came, once that is revealed.
   */
  verdict: string | null;
}
/**
 * The texts that the page shows for one instrument.
 */
export interface InstrumentText {
  /**
   * The label and the value of each point's x and y.
   */
  fields: [string, string][];
  /**
   * The instrument's name, such as `ruler`. Its label is `tool.<name>` in the catalogue.
   */
  name: string;
  /**
   * The reading with its label. It is empty while the instrument is put away.
   */
  reading: string;
}
/**
 * One line of text in [`FONT_FAMILY`](crate::FONT_FAMILY).
 */
export interface Label {
  /**
   * The start of its baseline, or the middle if it is `centred`.
   *
   * @minItems 2
   * @maxItems 2
   */
  at: [number, number];
  /**
   * Whether the font is bold.
   */
  bold: boolean;
  /**
   * Whether `at` is its middle.
   */
  centred: boolean;
  /**
   * The width of a line of paper around the letters, which keeps them legible over shapes.
   */
  halo: number;
  /**
   * The colour of the letters.
   */
  ink: string;
  /**
   * The font size.
   */
  size: number;
  /**
   * Plain text, never markup.
   */
  text: string;
}
/**
 * What a student sees of a lesson.
 */
export interface LessonPage {
  /**
   * The answer code to hand in, with every answer that has been checked so far.
   */
  code: string;
  /**
   * Each value's label, and the value.
   */
  givens: [string, string][];
  /**
   * Whether every question of the step is closed.
   */
  isDone: boolean;
  /**
   * Whether the student's sliders make the scene differ from the one that the questions are about.
   */
  isSlid: boolean;
  /**
   * The student's name. Until they have begun it is empty, and so is the rest of the page.
   */
  name: string;
  /**
   * The questions of the open step.
   */
  questions: QuestionPage[];
  /**
   * The index of the open step. If it is `steps`, the lesson is over.
   */
  step: number;
  /**
   * How many steps there are.
   */
  steps: number;
  /**
   * The instructions, or at the end how to hand in.
   */
  text: string;
}
/**
 * What a student sees of a question.
 */
export interface QuestionPage {
  /**
   * What there is to choose from, if it has no fields.
   */
  choices: string[];
  /**
   * The label of each field for a number.
   */
  fields: string[];
  /**
   * The number of an impact whose explanation belongs to the worked solution.
   */
  impact: number | null;
  /**
   * The question's index in the whole lesson.
   */
  index: number;
  /**
   * Whether the question takes no more answers.
   */
  isDone: boolean;
  /**
   * Whether the last answer that was checked is right.
   */
  isRight: boolean;
  /**
   * Why what was typed could not be checked.
   */
  refusal: string | null;
  /**
   * What is asked.
   */
  text: string;
  /**
   * What the fields hold, or the index of the choice.
   *
   * @minItems 2
   * @maxItems 2
   */
  typed: [string, string];
  /**
   * What the last check found.
   */
  verdict: string;
  /**
   * The worked solution. It is empty until every question of the step is closed, since it may give others away.
   */
  working: string;
}
/**
 * One row of the table, in words.
 */
export interface MarkRow {
  /**
   * The student's number or address in the file.
   */
  id: string;
  /**
   * The line of the file that the row comes from.
   */
  line: number;
  /**
   * The student as the file names them.
   */
  listed: string;
  /**
   * The marks earned and the most that were possible, unless the code is missing or cannot be used.
   *
   * @minItems 2
   * @maxItems 2
   */
  marks: [number, number] | null;
  /**
   * The name that the student typed in the lesson.
   */
  name: string;
  /**
   * Why there are no marks, or what the teacher should look at.
   */
  note: string;
  /**
   * Whether each question was answered rightly. A question with no answer in this student's run is `None`.
   */
  questions: (boolean | null)[];
}
/**
 * The marks of a class.
 */
export interface MarksPage {
  /**
   * The headings in the class's file.
   */
  columns: string[];
  /**
   * The indices of the columns that hold the students' names.
   */
  nameColumns: number[];
  rows: MarkRow[];
}
export interface Mistake {
  line: number | null;
  message: string;
}
/**
 * One page of the notebook, and the list of all.
 */
export interface NotebookPage {
  /**
   * The index of this page.
   */
  index: number | null;
  /**
   * The index of the present scene's page.
   */
  own: number | null;
  text: PageText;
  /**
   * The index and the title of each page that has trials.
   */
  titles: [number, string][];
}
/**
 * A [`Page`] in words.
 */
export interface PageText {
  /**
   * Each column's key, and its heading.
   */
  columns: [string, string][];
  /**
   * What is plotted. An axis that nobody has chosen has the likeliest setting or result.
   */
  plot: Plot;
  /**
   * The cells of each trial.
   */
  rows: string[][];
}
/**
 * What a page plots.
 */
export interface Plot {
  /**
   * The horizontal axis, and then the vertical one.
   *
   * @minItems 2
   * @maxItems 2
   */
  axes: [Axis, Axis];
  /**
   * Whether a line is fitted.
   */
  fits: boolean;
}
/**
 * One result's label and present value, as text.
 */
export interface Outcome {
  /**
   * Whether its moment is still being looked for. See [`Results::search_further`].
   */
  is_pending: boolean;
  /**
   * What the result is called.
   */
  label: string;
  /**
   * Its value with the unit, or why it has none.
   */
  text: string;
}
/**
 * A fill, or a line with round ends.
 */
export interface Pen {
  /**
   * The length of a dash and of the gap after it, or 0 for a solid line.
   */
  dash: number;
  /**
   * The colour of the fill or the line.
   */
  ink: string;
  /**
   * The opacity, from 0 to 1.
   */
  opacity: number;
  /**
   * The line's width, or 0 to fill.
   */
  width: number;
}
/**
 * Shapes from back to front, and labels over them, on [`Ink::Paper`].
 */
export interface Picture {
  /**
   * The height of the frame.
   */
  height: number;
  /**
   * The labels, which lie over all shapes.
   */
  labels: Label[];
  /**
   * The shapes, from back to front.
   */
  shapes: Shape[];
  /**
   * The width of the frame.
   */
  width: number;
}
/**
 * Any number of things of one form, drawn with one pen. Ten thousand balls are one shape.
 */
export interface Shape {
  /**
   * The coordinates. Serializing gives only their count: in bulk they travel as an array.
   */
  count: number;
  /**
   * What the numbers mean.
   */
  form: Form;
  /**
   * How the shapes are drawn.
   */
  pen: Pen;
}
/**
 * The prediction that the view shows, in words.
 */
export interface PredictionPage {
  conditions: string;
  guesses: Guess[];
  isRevealed: boolean;
}
/**
 * Fields that belong together.
 */
export interface Section {
  /**
   * Its fields, in their order on the page.
   */
  fields: Field[];
  /**
   * The heading, if there is one. A section with a heading starts folded away.
   */
  heading: string | null;
}
/**
 * The present state of one slider.
 */
export interface Setting {
  /**
   * Its index among the scene's sliders.
   */
  index: number;
  /**
   * What it sets, or why it cannot be shown.
   */
  label: string;
  /**
   * The value in words, without its unit.
   */
  number: string;
  /**
   * Its least value, its greatest and its step, unless its key names nothing.
   *
   * @minItems 3
   * @maxItems 3
   */
  range: [number, number, number] | null;
  /**
   * The value in words, with its unit.
   */
  text: string;
  /**
   * The unit, which may be empty.
   */
  unit: string;
  /**
   * The scene's value, which may lie outside the range.
   */
  value: number;
}
export interface ShownRow {
  /**
   * Each body's name, and its velocity before and after.
   *
   * @minItems 2
   * @maxItems 2
   */
  bodies: [[string, string, string], [string, string, string]];
  /**
   * What acted, unless it was a plain bounce or the bodies' names say it.
   */
  event: string | null;
  number: number;
  /**
   * Its index in the table, for [`Table::find`].
   */
  row: number;
  /**
   * `past`, `latest` or `future`, relative to the present time of the run.
   */
  tense: string;
  time: string;
}
/**
 * The scene's heading, the editor's switches, and what a lesson allows.
 */
export interface Status {
  canRedo: boolean;
  canUndo: boolean;
  card: Card;
  /**
   * The name of the ball that graphs follow, if one is chosen.
   */
  followed: string;
  hasLesson: boolean;
  hasOverlap: boolean;
  hidesValues: boolean;
  /**
   * Whether the scene is the students' copy of a lesson.
   */
  isHandout: boolean;
  /**
   * Whether temperatures are in kelvin, which calls for a note on two dimensions.
   */
  isInKelvin: boolean;
  isOnLine: boolean;
  /**
   * Whether the lesson is shown as a student has it.
   */
  isStudent: boolean;
  /**
   * Whether the run must stay at its start, until the student has begun or has answered.
   */
  isWaiting: boolean;
  /**
   * Why the text as typed is not a valid scene.
   */
  mistake: Mistake | null;
  /**
   * Whether energies, momenta and forces may be shown. They could give away a lesson's hidden value.
   */
  showsDynamics: boolean;
  showsVelocities: boolean;
  snaps: boolean;
}
/**
 * A few rows of a [`Table`], in words.
 */
export interface TablePage {
  /**
   * How many pages there are.
   */
  count: number;
  /**
   * Its index among the pages.
   */
  index: number;
  /**
   * Which rows these are, or why there are none.
   */
  note: string;
  rows: ShownRow[];
}
/**
 * The lesson as its author sees it.
 */
export interface TeacherPage {
  form: Section[];
  /**
   * Why the lesson cannot be done.
   */
  mistake: string | null;
  /**
   * What the review has found, once it is over.
   */
  verdict: Verdict | null;
}
export interface Verdict {
  /**
   * Why the lesson may not be handed out.
   */
  fault: string | null;
  warnings: string[];
}
/**
 * A [`Work`] in a few words.
 */
export interface WorkSummary {
  /**
   * How the scene differs from the gallery's scene of that title, and what was added to it.
   */
  details: string;
  /**
   * The scene's title.
   */
  title: string;
}
