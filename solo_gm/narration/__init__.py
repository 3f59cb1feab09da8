"""Events into sentences, and sentences into rows on a screen."""
