import org.jspecify.annotations.NullMarked;

/** Reads a model's Markdown as rich text, which mentions nobody and hides no address. */
@NullMarked
module io.github.approvalfsm.markdown {
    requires transitive io.github.approvalfsm;
    requires org.commonmark;
    requires org.commonmark.ext.gfm.strikethrough;
    requires org.commonmark.ext.gfm.tables;
    requires static org.jspecify;

    exports io.github.approvalfsm.markdown;
}
