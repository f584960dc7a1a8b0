"""The help that a check offers behind buttons. No widget is imported until it is shown."""
