"""`labels`, `cross_check`, `findings` and `human` write review sheets, and `collect` reads them back."""

from aneka.api.review.collecting import collect, merge
from aneka.api.review.drafting import draft
from aneka.api.review.sending import Reviewers, Sheets, cross_check, findings, human, labels

__all__ = ["Reviewers", "Sheets", "collect", "cross_check", "draft", "findings", "human", "labels", "merge"]
