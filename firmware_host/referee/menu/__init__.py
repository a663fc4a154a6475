"""A seat's menu, and the tasks that it leads to."""
