LIMITS = {"read": 5, «"write": 5»}
