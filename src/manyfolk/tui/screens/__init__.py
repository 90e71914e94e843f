"""The full-screen game: each kind of question, drawn as rows of styled text."""
