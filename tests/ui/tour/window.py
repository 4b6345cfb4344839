from handmorra.ui.screens.question import Question


def question(window):
    window.show(Question(window.app, "Delete Ada?", "Her record is lost for good.", "Delete"))
