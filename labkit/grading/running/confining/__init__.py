"""Keeps a student's code away from the teacher's files, the network and every other student."""
