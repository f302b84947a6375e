// Prints only the benchmarks' figures, and what went wrong other than a missed target.
import type { Reporter, TestCase, TestError, TestResult } from "@playwright/test/reporter";

export default class FiguresOnly implements Reporter {
  onStdOut(chunk: string | Buffer): void {
    process.stdout.write(chunk);
  }

  onError({ message, snippet }: TestError): void {
    if (!message?.includes("the target is met")) console.error(message, `\n${snippet ?? ""}`);
  }

  onTestEnd(_test: TestCase, result: TestResult): void {
    result.errors.forEach(this.onError);
  }
}
