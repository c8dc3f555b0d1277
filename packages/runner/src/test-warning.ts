/** A weakness of the config or the contract. The list of codes may grow. */
export interface TestWarning {
  code: string;
  message: string;
  task?: string;
  /** The fact or misstatement. */
  id?: string;
  source?: string;
  file?: string;
  line?: number;
}
