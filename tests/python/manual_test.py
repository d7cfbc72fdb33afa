"""Runs the examples of docs/python.md. As a script, it prints them as one program, for a type checker."""

import doctest
import re

from support import SOURCE, Test

PAGE = SOURCE / "docs" / "python.md"


def examples():
    return "\n".join(re.findall(r"^```pycon\n(.*?)^```", PAGE.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL))


class Manual(Test):
    def test_the_examples_give_what_the_manual_shows(self):
        test = doctest.DocTestParser().get_doctest(examples(), {}, PAGE.name, str(PAGE), 0)
        report = []
        results = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS).run(test, out=report.append)
        self.assertEqual(results.failed, 0, "".join(report))
        self.assertGreater(results.attempted, 20)


if __name__ == "__main__":
    print(doctest.script_from_examples(examples()))
